/** The only user of Algolia's client. */
@NullMarked
package dev.camelia.algolia;

import org.jspecify.annotations.NullMarked;
