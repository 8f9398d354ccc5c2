package org.nifidq.sandbox.cli;

/** The command line asks for something that cannot be done. The exit status is {@link Subcommand#REFUSED}. */
final class UsageException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    UsageException(String message) {
        super(message);
    }
}
