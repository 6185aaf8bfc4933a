/** Where files lie, which is next, and how one takes effect in the mirror. */
@NullMarked
package dev.camelia.inbox;

import org.jspecify.annotations.NullMarked;
