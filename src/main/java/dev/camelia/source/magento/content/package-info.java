/** Records other than products: categories, pages, suggestions and additional sections. */
@NullMarked
package dev.camelia.source.magento.content;

import org.jspecify.annotations.NullMarked;
