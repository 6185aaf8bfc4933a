/** The local Algolia's endpoints, grouped as Algolia's specifications group them. */
@NullMarked
package dev.camelia.local.api;

import org.jspecify.annotations.NullMarked;
