package dev.camelia;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.camelia.model.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** Holds the code to the table of packages in docs/architecture.md, which this reads. */
class ArchitectureTest {
    private static final String ROOT = "dev.camelia.";
    private static final Pattern ROW = Pattern.compile("^\\| (\\d+) \\| `([a-z.]+)` \\|", Pattern.MULTILINE);
    private static final JavaClasses CODE = new ClassFileImporter()
            .importUrl(Source.class.getProtectionDomain().getCodeSource().getLocation());

    private static String roomOf(JavaClass type) {
        return type.getPackageName().substring(ROOT.length()).replaceFirst("^((?:source\\.)?[a-z]+).*", "$1");
    }

    @Test
    void importsPointDownTheTable() throws IOException {
        Map<String, Integer> levels = ROW.matcher(Files.readString(Path.of("docs/architecture.md")))
                .results()
                .collect(Collectors.toMap(row -> row.group(2), row -> Integer.valueOf(row.group(1))));
        assertThat(CODE.stream().map(ArchitectureTest::roomOf).distinct())
                .containsExactlyInAnyOrderElementsOf(levels.keySet());

        assertThat(CODE.stream()
                        .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
                        .filter(use -> use.getTargetClass()
                                .getBaseComponentType()
                                .getPackageName()
                                .startsWith(ROOT))
                        .filter(use -> {
                            String from = roomOf(use.getOriginClass());
                            String to = roomOf(use.getTargetClass().getBaseComponentType());
                            return !from.equals(to) && levels.get(from) <= levels.get(to);
                        })
                        .map(use -> use.getOriginClass().getName() + " uses "
                                + use.getTargetClass().getName())
                        .distinct())
                .isEmpty();
    }

    @Test
    void aSourceKnowsNeitherAnotherNorTheEngine() {
        slices().matching("dev.camelia.source.(*)..")
                .should()
                .notDependOnEachOther()
                .check(CODE);
        noClasses()
                .that()
                .resideInAPackage("dev.camelia.source..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("dev.camelia.algolia..", "dev.camelia.sync..", "dev.camelia.state..")
                .check(CODE);
    }

    @Test
    void onlyOnePackageUsesAlgoliasClient() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.camelia.algolia..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("com.algolia..")
                .check(CODE);
    }

    @Test
    void theLocalAlgoliaIsOnlyStartedAndThenReachedOverHttp() {
        noClasses()
                .that()
                .resideOutsideOfPackages("dev.camelia.local..", "dev.camelia.app..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("dev.camelia.local..")
                .check(CODE);
    }
}
