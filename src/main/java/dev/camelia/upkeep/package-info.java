/** Work on a whole index or pipeline beside the sending: settings, replicas, verifying, previews and explanations. */
@NullMarked
package dev.camelia.upkeep;

import org.jspecify.annotations.NullMarked;
