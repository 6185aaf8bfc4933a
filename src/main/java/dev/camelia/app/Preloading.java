package dev.camelia.app;

import dev.camelia.algolia.Applications;
import dev.camelia.routes.Fleet;
import java.util.List;
import java.util.Set;
import org.slf4j.LoggerFactory;

/**
 * Loading classes is most of a short run, and one thread would do it all. Another loads those of Camel and of Algolia's
 * client meanwhile, by making one of each that is never used.
 */
final class Preloading {
    private static final Set<String> SENDING = Set.of("sync", "reindex", "verify");

    private Preloading() {}

    static void startFor(String... args) {
        if (args.length > 0
                && SENDING.contains(args[0])
                && !List.of(args).contains("--help")
                && !List.of(args).contains("-h")) {
            // A logger that is asked for while another thread sets logging up would complain.
            LoggerFactory.getILoggerFactory();
            Thread thread = new Thread(
                    () -> {
                        Fleet.preload();
                        Applications.preload();
                    },
                    "preloading");
            thread.setDaemon(true);
            // Whatever is wrong, the command itself meets it and reports it.
            thread.setUncaughtExceptionHandler((ended, thrown) -> {});
            thread.start();
        }
    }
}
