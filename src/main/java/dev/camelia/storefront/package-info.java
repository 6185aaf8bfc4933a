/** What shoppers touch: the search page, its configuration and keys, landing pages and Insights events. */
@NullMarked
package dev.camelia.storefront;

import org.jspecify.annotations.NullMarked;
