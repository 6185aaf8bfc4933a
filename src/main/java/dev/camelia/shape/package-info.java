/** What happens to a record between its source and its index: field mapping, expressions, hooks and size. */
@NullMarked
package dev.camelia.shape;

import org.jspecify.annotations.NullMarked;
