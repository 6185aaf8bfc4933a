/** The words that every other package shares, and the {@link dev.camelia.model.Source} contract. */
@NullMarked
package dev.camelia.model;

import org.jspecify.annotations.NullMarked;
