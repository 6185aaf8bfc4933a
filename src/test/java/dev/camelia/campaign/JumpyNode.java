package dev.camelia.campaign;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.camelia.app.Main;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/** The command line on a clock that is ahead by as many seconds as a file says. */
public final class JumpyNode extends Clock {
    static final String FILE = "camelia.test.clock";

    private volatile long ahead;

    public static void main(String[] args) {
        JumpyNode clock = new JumpyNode();
        var unused = Executors.newSingleThreadScheduledExecutor()
                .scheduleWithFixedDelay(clock::read, 0, 100, TimeUnit.MILLISECONDS);
        PrintWriter out = new PrintWriter(System.out, true, UTF_8);
        System.exit(Main.run(Map.of(), clock, new StringReader(""), out, out, args));
    }

    private void read() {
        try {
            ahead = Long.parseLong(Files.readString(Path.of(System.getProperty(FILE))));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public Instant instant() {
        return Instant.now().plusSeconds(ahead);
    }

    @Override
    public ZoneId getZone() {
        return ZoneOffset.UTC;
    }

    @Override
    public Clock withZone(ZoneId zone) {
        throw new UnsupportedOperationException();
    }
}
