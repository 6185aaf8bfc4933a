/** Salesforce B2C Commerce: its exports go into the mirror, and records in the cartridge's shapes come out. */
@NullMarked
package dev.camelia.source.sfcc;

import org.jspecify.annotations.NullMarked;
