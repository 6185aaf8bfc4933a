/** Folders that lie on other machines: Azure Blob Storage, S3, SFTP, HTTP and WebDAV. */
@NullMarked
package dev.camelia.remote;

import org.jspecify.annotations.NullMarked;
