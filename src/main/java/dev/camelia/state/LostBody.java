package dev.camelia.state;

import dev.camelia.model.Failure;
import java.nio.file.Path;

/** A file in the {@link BodyFolder} does not give what an entry points to. */
public final class LostBody extends Failure {
    LostBody(Path file, String fault) {
        super(
                "the state's file " + file + " " + fault,
                "Put it back, or restore the whole state from a backup. Without one, start with an empty state and a"
                        + " full export.");
    }
}
