package dev.camelia.model;

/** Collects what one input says. None of it takes effect until the input has been read to its end. */
public interface Edits {
    void add(Edit edit);

    /** The input holds all of this container, so entries that it lacks are removed, under the guard. */
    void replace(String container);

    /** The input says outright that this container is gone, with all its entries. */
    void drop(String container);

    /** A row whose id cannot be read. It is held, and so are the removals of a file that replaces the container. */
    void unreadable(String container, Problem problem);

    /** Something that the run's report should say, though nothing is held. */
    void note(String text);

    /** The content cannot show that it is complete, as with one record a line, so the file must settle first. */
    void openEnded();
}
