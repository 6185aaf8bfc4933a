/** A stand-in for Algolia, for development and tests. It is reached only over HTTP. */
@NullMarked
package dev.camelia.local;

import org.jspecify.annotations.NullMarked;
