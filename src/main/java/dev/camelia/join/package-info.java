/** Adds fields from keyed side files to the records of any source. */
@NullMarked
package dev.camelia.join;

import org.jspecify.annotations.NullMarked;
