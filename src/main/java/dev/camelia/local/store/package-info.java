/** What the local Algolia holds: applications with their indices, pending tasks and keys. */
@NullMarked
package dev.camelia.local.store;

import org.jspecify.annotations.NullMarked;
