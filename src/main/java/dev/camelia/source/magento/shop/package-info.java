/** What holds for the whole shop: its tables, store views, attributes and settings. */
@NullMarked
package dev.camelia.source.magento.shop;

import org.jspecify.annotations.NullMarked;
