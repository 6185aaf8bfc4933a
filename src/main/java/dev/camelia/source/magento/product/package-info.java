/** Product records, built a page of ids at a time. */
@NullMarked
package dev.camelia.source.magento.product;

import org.jspecify.annotations.NullMarked;
