package dev.podplan.scenarios.internal.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CsvFilesTest {
    private final Problems problems = new Problems();

    @ParameterizedTest
    @ValueSource(
            strings = {
                "\nrun_id,step_time\n\na,1.5\n",
                "\n\nrun_id,step_time,notes; any|other\na,1.5\n",
                "```csv\nrun_id,step_time\n\na,1.5\n```\n",
                "Our runs;\n\"Run ID\";Step time\n;\na;1,5\n;\n",
                "\n\nstep-time\trun_id\t\n1.5\t a \t\nstep-time\trun_id\t\n"
            })
    void readsTablesAsSpreadsheetsSaveThem(String text) {
        assertThat(CsvFiles.rows(text, "f", "run_id", problems)).singleElement().satisfies(row -> {
            assertThat(row.get("run_id", Words.TEXT)).isEqualTo("a");
            assertThat(row.get("step_time", Quantities.NUMBER)).isEqualTo(1.5);
            assertThat(row.location("run_id")).hasToString("f:4");
        });
    }

    @Test
    void reportsShiftedCellsAndRepeatedColumns() {
        CsvFiles.rows("id,x,X\na,1,2\nb,1,,000", "f", "id", problems);

        assertThat(problems.list())
                .map(Problem::toString)
                .containsExactly(
                        "f:1: x: names two columns. Keep one.",
                        "f:3: has more cells than the header. Quote cells that hold the delimiter.");
    }

    @Test
    void refusesWhatIsNoTableOrTooLarge() {
        assertThatThrownBy(() -> CsvFiles.rows("a,b", "f", "id", problems)).hasMessageContaining("no header row");
        assertThatThrownBy(() -> CsvFiles.rows("id,b\n\"a,1", "f", "id", problems))
                .hasMessageContaining("not valid CSV");
        assertThatThrownBy(() -> CsvFiles.rows("id,b\n" + ",\n".repeat(100_001), "f", "id", problems))
                .hasMessageContaining("100,000 rows");
    }
}
