package dev.camelia.rows;

import dev.camelia.model.Problem;

/**
 * A row that cannot be used.
 *
 * @param id what stands where its id should; empty if nothing usable does
 * @param certain whether it is known to be one whole row with that id, and so hides no other
 * @param problem names the file and the line
 */
public record BadRow(int line, String id, boolean certain, Problem problem) {}
