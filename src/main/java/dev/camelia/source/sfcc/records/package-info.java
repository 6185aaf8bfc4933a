/** The product, category and content records of a site. */
@NullMarked
package dev.camelia.source.sfcc.records;

import org.jspecify.annotations.NullMarked;
