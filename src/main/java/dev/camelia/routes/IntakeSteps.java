package dev.camelia.routes;

import static java.util.Objects.requireNonNull;

import dev.camelia.inbox.Inbox;
import dev.camelia.inbox.Reading;
import dev.camelia.model.Part;
import dev.camelia.sync.Engine;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.apache.camel.Exchange;
import org.apache.camel.ExchangeProperty;

/** The bean behind the intake routes. For a source without files, there is never a file. */
public final class IntakeSteps {
    private static final String FILE = "CameliaFile";
    private static final String FAILURE = "CameliaFailure";

    private final Engine engine;
    private final Optional<Inbox> inbox;

    IntakeSteps(Engine engine) {
        this.engine = engine;
        inbox = engine.inbox();
    }

    public boolean hasNews(String location) {
        return !engine.isStopping() && inbox.orElseThrow().list(location);
    }

    public void look(String watch) {
        engine.watches().look(watch);
    }

    public void finishRound(@ExchangeProperty("round") Engine.Round round) {
        engine.finish(round);
    }

    public void open() throws InterruptedException {
        if (inbox.isPresent()) {
            inbox.get().open();
        }
    }

    public boolean nextFile(Exchange exchange) {
        Optional<Reading> file = engine.isStopping() ? Optional.empty() : inbox.flatMap(Inbox::next);

        file.ifPresent(reading -> {
            exchange.setProperty(FILE, reading);
            exchange.getMessage().setHeader("CameliaFileKey", reading.key());
        });
        return file.isPresent();
    }

    public void skipDuplicate(@ExchangeProperty(FILE) Reading file) {
        file.skipDuplicate();
    }

    public List<Part> entries(@ExchangeProperty(FILE) Reading file) {
        return file.parts();
    }

    public void read(Part entry, @ExchangeProperty(FILE) Reading file) {
        file.read(entry);
    }

    public void commit(@ExchangeProperty(FILE) Reading file) {
        file.commit();
    }

    public void hold(Exchange exchange, @ExchangeProperty(FILE) Reading file) {
        file.fail(caughtIn(exchange));
    }

    public void closeFile(Exchange exchange, @ExchangeProperty(FILE) Reading file) throws IOException {
        // The next file uses this exchange too. The loop's test works on a copy, and so cannot clear this.
        exchange.removeProperty(Exchange.DUPLICATE_MESSAGE);
        file.close();
    }

    public void noteFailure(Exchange exchange) {
        exchange.setProperty(FAILURE, caughtIn(exchange));
    }

    public void shut(Exchange exchange) {
        Optional<Exception> failure = Optional.ofNullable(exchange.getProperty(FAILURE, Exception.class));
        inbox.ifPresent(files -> files.shut(failure, !engine.isStopping()));
    }

    private static Exception caughtIn(Exchange exchange) {
        return Stoppage.explain(requireNonNull(exchange.getProperty(Exchange.EXCEPTION_CAUGHT, Exception.class)));
    }
}
