package dev.camelia.inbox;

import dev.camelia.model.Location;
import dev.camelia.state.Inputs;
import java.time.Instant;
import java.util.List;

/**
 * A file whose turn it is.
 *
 * @param asOf the moment that its content tells of. It says nothing about a container that was exported later.
 * @param consequences other consumed marks that change when it takes effect
 */
record Turn(Listing listing, Folder.File file, Instant asOf, List<Inputs.Mark> consequences, List<String> notes) {
    Location location() {
        return listing.location();
    }
}
