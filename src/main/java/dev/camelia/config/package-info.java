/** Reads the configuration file into typed settings. Nothing else reads that file. */
@NullMarked
package dev.camelia.config;

import org.jspecify.annotations.NullMarked;
