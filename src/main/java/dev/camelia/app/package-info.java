/** The main method and the wiring: the only place that knows every source. */
@NullMarked
package dev.camelia.app;

import org.jspecify.annotations.NullMarked;
