/** The price block of a product record. */
@NullMarked
package dev.camelia.source.magento.price;

import org.jspecify.annotations.NullMarked;
