package dev.podplan.scenarios.internal.configs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.podplan.scenarios.internal.input.Location;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ShellTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '%',
            quoteCharacter = '`',
            value = {
                "A=4~run $A \"${A}\" 'b c'  # d % run,4,4,b c",
                "export A=${B:-8}; : \"${C:=2}\"~run $A \\  ~ $C % run,8,2",
                "A=3~B=$((2 + A * (10 - 4) / 2 - 1))~run $B $(( $A*$B )) $((7-2-1)) $((8/2*4)) % run,10,30,4,16",
                "declare -a A=(~ --x=1 # it's first~ --y 2~)~A+=(--z)~run \"${A[@]}\" % run,--x=1,--y,2,--z",
                "A=\"--x 1 \\~ --y 2\"~bash -c \"run $A\" % bash,-c,run,--x,1,--y,2",
                "A=1~if [ -d /x ]; then A=2; B=3; fi~run $A $B % run,$A,3",
                "A=1~if [ \"$A\" -gt 1 ]; then B=2; elif [ $A = 1 ]; then B=3; else B=4; fi~run $B % run,3",
                "S=8B~case \"$S\" in~ 7B|8B) A=1;;~ (9B) A=2 ;;~ *) A=3~esac~run $A % run,1",
                "S=x; case $S in 7B) A=1;; *) A=3;; esac; run $A % run,3",
                "A=1~case $UNSET in~ a) A=2;;~esac~run $A % run,$A",
                "N=2~case $1 in~ --nodes) N=$2; shift;;~esac~run $N % run,2",
                "A=1~for A in 2 3; do B=1; done~for C in 4; do B=1; done~run $A $C % run,$A,4",
                "A='x --y'~[ -n \"$UNSET\" ] && A=\"nsys $A --z\"~run $A % run,x,--y",
                "read -r -d '' A <<END~x --y 1 \\~ --z~END~run $A % run,x,--y,1,--z",
                "T=16777216000000; S=$((2**13))~run $(( T / S )) $((1 - 3 + 4)) $((2**3**2)) % run,2048000000,2,512",
                "run $(( 2 * UNSET )) $((1/0)) $((9**99)) $((010)) % run,$((2*UNSET)),$((1/0)),$((9**99)),$((010))",
                "A=3; B=$[ A * 2 ]; C=$(echo \"$A * (1 + 3)\" | bc)~run $B $C % run,6,12",
                "let A=2*2~(( B = A * (1 + 1) ))~((A *= 1 + 2)); ((B++))~declare -i C=A+B~run $A $B $C % run,12,9,21",
                "A=4~((A *= UNSET))~run $A % run,$((A*(UNSET)))",
                "M=org/name~run /fsx/${M##*/} $(basename $M) % run,/fsx/name,name",
                "A=1~A=2 B=3 prepare~C=4 D=5~run $A $B $C % run,1,$B,4",
                "(cd /x && run --y 8) % run,--y,8",
                "(run --y 16>log) % run,--y,16,>log",
                "A='x --y'~test -n \"$P\" && A=\"${TRACER}${A}\"~run $A % run,x,--y",
                "cat <<END > f~it's data~END~run $UNSET % run,$UNSET"
            })
    void readsCommandsAsTheShellWould(String script, String last) {
        List<ShellParser.Command> commands = commands(script.replace('~', '\n'));

        assertThat(String.join(",", commands.get(commands.size() - 1).words())).isEqualTo(last);
    }

    @Test
    void variablesThatDoubleAreRefused() {
        assertThatThrownBy(() -> commands("A=xx\n" + "A=$A$A\n".repeat(60))).hasMessageContaining("limit");
    }

    private static List<ShellParser.Command> commands(String script) {
        return ShellParser.commands(script, new ShellVariables(new Location("job.sh", 0)));
    }
}
