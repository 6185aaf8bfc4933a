package dev.camelia.model;

import java.io.IOException;
import java.io.InputStream;

/** A file, or an entry of an archive, with any gzip layer taken off. */
public interface Part {
    Location location();

    /** The file's name, or the entry's path in its archive, without {@code .gz}. */
    String path();

    /** How to name it in a message: {@code 000412.zip/pricebooks/usd.xml}. */
    String label();

    /** The name of the file in the location: {@code 000412.zip}. */
    String input();

    /** Opens it from the start; the caller closes the stream. Damage and broken limits surface as exceptions. */
    InputStream open() throws IOException;
}
