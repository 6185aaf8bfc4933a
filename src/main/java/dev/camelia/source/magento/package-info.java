/** Reads a Magento 2 database and builds the indices that Algolia's extension would. */
@NullMarked
package dev.camelia.source.magento;

import org.jspecify.annotations.NullMarked;
