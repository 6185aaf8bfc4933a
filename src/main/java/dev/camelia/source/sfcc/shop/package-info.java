/** The mirror as one site's storefront sees it: inheritance, categories, prices and stock. */
@NullMarked
package dev.camelia.source.sfcc.shop;

import org.jspecify.annotations.NullMarked;
