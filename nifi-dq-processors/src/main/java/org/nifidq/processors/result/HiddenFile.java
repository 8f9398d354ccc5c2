package org.nifidq.processors.result;

import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.nifidq.core.support.threads.Termination;

/**
 * Where one try writes a FlowFile before it gets its name. Each try has a file of its own, since a terminated task may still be
 * writing. The files are numbered, so that those left by a crash are found without listing the directory.
 */
record HiddenFile(Path directory, String flowFileUuid, int number) {
    static HiddenFile create(Path directory, String flowFileUuid) throws IOException {
        Files.createDirectories(directory);
        for (int number = 0; ; number++) {
            HiddenFile file = new HiddenFile(directory, flowFileUuid, number);
            try {
                Files.createFile(file.path());
                return file;
            } catch (FileAlreadyExistsException e) {
                // It is that of an earlier try.
            }
        }
    }

    Path path() {
        return path(number);
    }

    /** Removes it and the files of other tries. A terminated task removes only its own, since another may be its successor's. */
    void remove() throws IOException {
        Files.deleteIfExists(path());
        for (int other = 0; !Termination.isRequested(); other++) {
            if (!Files.deleteIfExists(path(other)) && other > number) {
                return;
            }
        }
    }

    private Path path(int ofTry) {
        return directory.resolve("." + flowFileUuid + "." + ofTry + ".part");
    }
}
