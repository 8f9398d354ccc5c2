package org.nifidq.services.rules;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;

/** What shows that a file has changed, without reading it. */
record FileStamp(Path path, String state) {
    static FileStamp of(Path path) {
        try {
            BasicFileAttributes file = Files.readAttributes(path, BasicFileAttributes.class);
            return new FileStamp(path, file.lastModifiedTime() + " " + file.size() + " " + file.fileKey());
        } catch (IOException e) {
            return new FileStamp(path, "unreadable");
        }
    }
}
