package dev.camelia.model;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The half of a source that turns files into mirror entries. One thread at a time calls it. */
public interface FileFormat {
    List<Location> locations();

    /** The source's own format, without what has been joined to it. */
    default FileFormat own() {
        return this;
    }

    /** The settings that decide what a file is read as. When this text changes, the files are read again. */
    String fingerprint();

    /** The same for one location of {@link Location.Role#SIDE_FILES}, which is read again by itself. */
    default String fingerprint(Location location) {
        return fingerprint();
    }

    /**
     * Reads one file, or one entry of an archive. Parts that are of no interest can be left unopened.
     *
     * @throws BadInput if the whole input must be held
     */
    void read(Part part, Edits edits) throws IOException;

    /**
     * Looks over an input's parts before any is read.
     *
     * @throws BadInput if the input must be held, such as an archive with nothing of use in it
     */
    default void survey(String input, List<Part> parts) {}

    /**
     * Warnings for the {@code check} command about the locations themselves.
     *
     * @param brought the containers that each location's files have touched so far
     */
    default List<Problem> check(Map<Location, List<String>> brought) {
        return List.of();
    }

    /**
     * A full export has been overwritten by one that lacks some of its containers. They stay, unless this replaces or
     * drops them.
     *
     * @param held the containers that the new one has, which the mirror shows already
     */
    default void lacks(List<String> lacked, List<String> held, Mirror mirror, Edits edits) {}

    /** Takes a record that a user's route sent to the pipeline, as if it stood in a delta. */
    default void receive(ObjectNode record, Edits edits) {
        throw new Failure("this source takes no records from routes", "Send it changed ids instead.");
    }

    /**
     * The entry that follows from one input's edits to an address, in their order; empty for none. Not called for a
     * lone {@link Edit.Put} or {@link Edit.Remove}, which means just what it says.
     *
     * @param previous the body before this input; empty if there was none or the input replaces its container
     */
    Optional<Edit.Put> combine(Optional<byte[]> previous, List<Edit> edits);

    /** What the run's report should say about edits that are combined, such as that an id is repeated. */
    default Optional<String> remark(List<Edit> edits) {
        return Optional.empty();
    }

    /**
     * Marks the units that entries feed. It is called after an input took effect, with the old and the new version
     * of what changed, in any order and in pages. The mirror shows only the new state.
     */
    void affected(List<Entry> changed, Mirror mirror, Marks marks);
}
