package dev.camelia.source.sfcc.shop;

import dev.camelia.source.sfcc.export.Element;
import dev.camelia.source.sfcc.export.Tag;
import java.time.Instant;
import java.util.Optional;

/** The time in which something is online, in epoch milliseconds: from its start, up to but without its end. */
public record Window(long from, long to) {
    static final Window ALWAYS = new Window(Long.MIN_VALUE, Long.MAX_VALUE);

    static Window of(String from, String to) {
        return from.isEmpty() && to.isEmpty()
                ? ALWAYS
                : new Window(
                        from.isEmpty() ? ALWAYS.from : Long.parseLong(from),
                        to.isEmpty() ? ALWAYS.to : Long.parseLong(to));
    }

    public static Window of(Element element) {
        return of(element.get(Tag.ONLINE_FROM), element.get(Tag.ONLINE_TO));
    }

    public Optional<Instant> start() {
        return from == Long.MIN_VALUE ? Optional.empty() : Optional.of(Instant.ofEpochMilli(from));
    }

    public Optional<Instant> end() {
        return to == Long.MAX_VALUE ? Optional.empty() : Optional.of(Instant.ofEpochMilli(to));
    }
}
