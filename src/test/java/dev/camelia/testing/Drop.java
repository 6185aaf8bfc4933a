package dev.camelia.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Optional;

/** An empty place on a real server, as its producer sees it. */
public interface Drop extends AutoCloseable {
    String PASSWORD = "right-s3cr3t";
    String WRONG_PASSWORD = "wrong-s3cr3t";

    /** An object store, behind a network that can fail. */
    interface Store extends Drop {
        /** Drops every connection just before this text would pass. */
        void cutAt(Optional<String> text);
    }

    /** The place as a configuration names it, on one line. */
    String place();

    void put(String name, byte[] content);

    default void put(String name, String content) {
        put(name, content.getBytes(UTF_8));
    }

    void remove(String name);

    /** Removes the folder, bucket or container itself. */
    void vanish();

    /** How many downloads the server has been asked for. */
    int downloads();

    @Override
    void close();
}
