/** The commands. Results go to standard output, progress and logs to standard error. */
@NullMarked
package dev.camelia.cli;

import org.jspecify.annotations.NullMarked;
