package dev.camelia.source.sfcc;

import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test an instance of its own, and a storefront catalog to start from. */
abstract class WithInstance {
    @TempDir
    Path folder;

    Instance sfcc;

    @BeforeEach
    void start() {
        sfcc = new Instance(folder);
    }

    @AfterEach
    void stop() {
        sfcc.close();
    }

    /** Outdoor > Tents, which holds these products, beside the offline Hidden > Deals and an empty Kitchen. */
    static String store(String... products) {
        return storeWith(
                Stream.of(products).map(id -> Xml.assign(id, "tents", true)).toArray(String[]::new));
    }

    static String storeWith(String... entries) {
        return Xml.catalog(
                "store",
                Xml.category("outdoor", "root", true, Xml.name("Outdoor")),
                Xml.category(
                        "tents",
                        "outdoor",
                        true,
                        Xml.name("Tents"),
                        "<display-name xml:lang='fr-FR'>Tentes</display-name>"),
                Xml.category("kitchen", "root", true, Xml.name("Kitchen")),
                Xml.category("hidden", "root", false, Xml.name("Hidden")),
                Xml.category("deals", "hidden", true, Xml.name("Deals")),
                String.join("\n", entries));
    }

    /** A master catalog of simple products. */
    static String goods(String... ids) {
        return Xml.catalog(
                "goods",
                Stream.of(ids)
                        .map(id -> Xml.product(id, Xml.name(id), Xml.LIVE))
                        .toArray(String[]::new));
    }
}
