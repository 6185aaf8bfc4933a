/** Search in the local Algolia. Lucene finds the words; filters, facets and sorts read columns kept beside it. */
@NullMarked
package dev.camelia.local.search;

import org.jspecify.annotations.NullMarked;
