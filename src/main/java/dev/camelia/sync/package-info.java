/** From the queue to the index: build, diff, guard, batch, confirm. */
@NullMarked
package dev.camelia.sync;

import org.jspecify.annotations.NullMarked;
