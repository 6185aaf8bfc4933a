/** The rebuild of whole indices, and the swap that puts them live. */
@NullMarked
package dev.camelia.reindex;

import org.jspecify.annotations.NullMarked;
