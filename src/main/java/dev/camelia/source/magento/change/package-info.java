/** Finds what changed in the shop, and which units that touches. */
@NullMarked
package dev.camelia.source.magento.change;

import org.jspecify.annotations.NullMarked;
