package dev.camelia.inbox;

import dev.camelia.state.Hold;
import dev.camelia.state.Inputs;
import java.util.List;
import java.util.Optional;

/**
 * What one location needs now.
 *
 * @param waiting whether a file is next that has not settled
 * @param marks consumed marks to store, though nothing is read
 * @param gaps what is missing
 */
record Plan(Optional<Turn> turn, boolean waiting, List<Inputs.Mark> marks, List<Hold> gaps, List<String> notes) {}
