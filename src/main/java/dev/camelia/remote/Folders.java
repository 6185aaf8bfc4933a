package dev.camelia.remote;

import dev.camelia.inbox.Folder;
import dev.camelia.inbox.LocalFolder;
import dev.camelia.model.Location;
import dev.camelia.model.Place;
import dev.camelia.model.Remote;
import java.nio.file.Path;
import java.util.function.Function;

/** Opens the folder behind a location. Nothing is contacted yet, and a client's classes load only for its own kind. */
public final class Folders implements Function<Location, Folder> {
    @Override
    public Folder apply(Location location) {
        Place place = location.place();
        Remote remote = place.remote().orElse(null);
        boolean deep = location.role() == Location.Role.DOCUMENTS;
        if (remote instanceof Remote.Azure azure) {
            return AzureFolder.of(azure, deep);
        } else if (remote instanceof Remote.S3 s3) {
            return S3Folder.of(s3, deep);
        } else if (remote instanceof Remote.Sftp sftp) {
            return SftpFolder.of(sftp);
        } else if (remote instanceof Remote.Web web) {
            return web.isFolder() ? new WebDavFolder(web) : new WebFile(web);
        }
        return new LocalFolder(Path.of(place.address()));
    }
}
