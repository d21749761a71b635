package dev.podplan.cli.internal;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.IOException;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ArchitectureTest {
    /** archunit.properties keeps the import from following references into the libraries, which is slow. */
    private static final JavaClasses CODE = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .withImportOption(location -> !location.contains("-tests.jar"))
            .importPackages("dev.podplan");

    @ParameterizedTest
    @CsvSource({
        "engine,scenarios",
        "engine,reports",
        "engine,cli",
        "scenarios,reports",
        "scenarios,cli",
        "reports,scenarios",
        "reports,cli",
        "engine,api",
        "scenarios,api",
        "reports,api",
        "api,cli",
        "engine,serve",
        "scenarios,serve",
        "reports,serve",
        "api,serve",
        "serve,cli"
    })
    void modulesDependOneWay(String module, String unseen) {
        noClasses()
                .that()
                .resideInAPackage("dev.podplan." + module + "..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("dev.podplan." + unseen + "..")
                .check(CODE);
    }

    @Test
    void theApiShowsNoInternalType() {
        List<String> signatures = CODE.stream()
                .filter(type -> type.getPackageName().equals("dev.podplan.api"))
                .map(JavaClass::reflect)
                .flatMap(type -> Stream.of(
                                type.getConstructors(),
                                type.getMethods(),
                                type.getFields(),
                                type.getGenericInterfaces(),
                                new Object[] {type.getGenericSuperclass()})
                        .flatMap(Stream::of))
                .map(part -> part instanceof Executable code
                        ? code.toGenericString()
                        : part instanceof Field field ? field.toGenericString() : String.valueOf(part))
                .toList();
        assertThat(signatures)
                .anyMatch(signature -> signature.contains("Scenario.plan()"))
                .noneMatch(signature -> signature.contains(".internal."));
    }

    /** Of the throughput package they see only the record of a layout, which launch scripts are written from. */
    @ParameterizedTest
    @ValueSource(strings = {"dev.podplan.reports..", "dev.podplan.engine.internal.result.."})
    void reportsAndResultsSeeNoSimulatorPlannerOrModel(String place) {
        noClasses()
                .that()
                .resideInAPackage(place)
                .should()
                .dependOnClassesThat()
                .haveNameMatching(
                        "dev\\.podplan\\.engine\\.internal\\.(scenario|simulation|plan|search|analysis|whatif|backtest|throughput)\\.(?!Layout$).*")
                .check(CODE);
    }

    @Test
    void theCommandLineAsksOnlyThroughTheService() {
        noClasses()
                .that()
                .resideInAPackage("dev.podplan.cli..")
                .should()
                .dependOnClassesThat()
                .haveNameMatching(
                        "dev\\.podplan\\.(engine\\.internal\\.(simulation|plan|search|analysis)\\..*|.*\\.ScenarioReader)")
                .check(CODE);
    }

    /** It may hold a search, to hand it back to the service. */
    @Test
    void theServerAsksOnlyThroughTheServiceAndNeverAws() {
        noClasses()
                .that()
                .resideInAPackage("dev.podplan.serve..")
                .should()
                .dependOnClassesThat()
                .haveNameMatching(
                        "dev\\.podplan\\.(engine\\.internal\\.(simulation|plan|search|analysis)\\.(?!SearchResult$).*"
                                + "|scenarios\\.internal\\.aws\\..*|.*\\.(ScenarioReader|Importer|Calibrator|PlanningService\\$Live))")
                .check(CODE);
    }

    @Test
    void resultsAreRecordsOfPlainValues() {
        List<JavaClass> types = CODE.stream()
                .filter(type -> type.getPackageName().endsWith(".engine.internal.result"))
                .toList();

        assertThat(types.stream()
                        .flatMap(type -> type.getFields().stream())
                        .filter(field -> !field.getModifiers().contains(JavaModifier.STATIC)))
                .isNotEmpty()
                .allSatisfy(field -> {
                    assertThat(field.getOwner().isRecord() || field.getOwner().isEnum())
                            .as(field.getFullName())
                            .isTrue();
                    assertThat(field.getAllInvolvedRawTypes())
                            .as(field.getFullName())
                            .noneMatch(type -> type.isArray()
                                    || type.getName().matches("java\\.util\\.(function|concurrent|stream)\\..*"));
                });
    }

    @Test
    void theSearchPutsNothingIntoWords() {
        noClasses()
                .that()
                .resideInAPackage("dev.podplan.engine.internal.search")
                .should()
                .dependOnClassesThat()
                .haveNameMatching("dev\\.podplan\\..*\\.(Format|Descriptions|Warning)")
                .check(CODE);
    }

    @Test
    void theEnginesPackagesHaveNoCycles() {
        slices().matching("dev.podplan.engine.internal.(*)..")
                .should()
                .beFreeOfCycles()
                .check(CODE);
    }

    @Test
    void theEngineHasNoFilesNetworkWallClockOrPrinting() {
        noClasses()
                .that()
                .resideInAPackage("dev.podplan.engine..")
                .should()
                .dependOnClassesThat()
                .haveNameMatching(
                        "java\\.(io\\.(File|Print|Console|RandomAccess).*|nio\\.(file|channels)\\..*|net\\..*|time\\.Clock|util\\.logging\\..*)")
                .orShould()
                .accessTargetWhere(
                        DescribedPredicate.describe(
                                "the clock, the environment or a standard stream is reached",
                                access -> access.getTarget()
                                        .getFullName()
                                        .matches(
                                                "java\\.time\\.\\w+\\.now\\(.*|java\\.lang\\.System\\.(currentTimeMillis|nanoTime|getenv|out|err|in)\\b.*")))
                .check(CODE);
    }

    @ParameterizedTest
    @CsvSource({
        "tech.tablesaw..,dev.podplan.reports..",
        "software.amazon..,dev.podplan.scenarios.internal.aws..",
        "io.javalin..,dev.podplan.serve..",
        "org.eclipse.jetty..,dev.podplan.serve..",
        "picocli..,dev.podplan.cli.."
    })
    void eachLibraryStaysInItsPlace(String library, String place) {
        noClasses()
                .that()
                .resideOutsideOfPackage(place)
                .should()
                .dependOnClassesThat()
                .resideInAPackage(library)
                .check(CODE);
    }

    /** The SDK operations that our code calls are those of the manual's IAM policy, and there is no other way out to AWS or its CLI. */
    @Test
    void nothingCanBuyOrCreateAnythingInAws() throws IOException {
        List<String> allowed = Pattern.compile("\"[a-z]+:(\\w+)\"")
                .matcher(Files.readString(Path.of(System.getProperty("podplan.root"), "docs/aws.md")))
                .results()
                .map(action -> action.group(1).toLowerCase(Locale.ROOT))
                .toList();

        assertThat(allowed).isNotEmpty().allMatch(action -> action.matches("(get|list|describe|search).*"));
        assertThat(CODE.stream()
                        .flatMap(type -> type.getAccessesFromSelf().stream())
                        .filter(access -> access.getTargetOwner()
                                .getName()
                                .matches("software\\.amazon\\.awssdk\\.services\\..*Client"))
                        .map(access -> access.getTarget().getName().toLowerCase(Locale.ROOT))
                        .filter(name -> !name.matches("builder|close")))
                .hasSameElementsAs(allowed);
        // The one program that podplan starts is the user's browser.
        noClasses()
                .that()
                .doNotHaveFullyQualifiedName("dev.podplan.serve.internal.Opener")
                .should()
                .dependOnClassesThat()
                .haveNameMatching("java\\.net\\.(http\\..*|.*Connection|Socket)|java\\.lang\\.Process(Builder)?")
                .check(CODE);
    }
}
