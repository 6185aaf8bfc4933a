package dev.camelia.routes;

import dev.camelia.model.Failure;
import java.util.concurrent.RejectedExecutionException;
import java.util.stream.Stream;
import org.apache.camel.component.direct.DirectConsumerNotAvailableException;
import org.apache.camel.util.ObjectHelper;

/** Tells a stopped route from a fault in the data, so that nothing is held for it. */
final class Stoppage {
    private Stoppage() {}

    static Exception explain(Exception thrown) {
        boolean stopped = Stream.of(DirectConsumerNotAvailableException.class, RejectedExecutionException.class)
                .anyMatch(kind -> ObjectHelper.getException(kind, thrown) != null);
        return stopped ? new Failure("one of its routes is stopped", "Start it, and the work goes on.") : thrown;
    }
}
