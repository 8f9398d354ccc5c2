package org.nifidq.sandbox.cli;

import java.io.IOException;
import java.nio.file.Path;
import org.nifidq.sandbox.support.Checkout;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "demo", description = "Screens and audits sample orders inside NiFi, and prints what was found.")
public final class DemoCommand implements Subcommand {
    @Option(
            names = "--out",
            paramLabel = "FOLDER",
            description = "Where the sample and its results go. Default: .dq/demo in the checkout.")
    Path folder = Checkout.resolve(".dq/demo");

    @Override
    public Integer call() throws IOException {
        RunCommand run = prepare();
        System.out.printf("Sample orders and their rulebook are in %s%n", run.rulebook.getParent());
        int status = run.call();
        System.out.printf("%nNext: ./dq run RULEBOOK FILE... for your own files, or ./dq up to see the canvas.%n");
        return status;
    }

    RunCommand prepare() {
        RunCommand run = new RunCommand();
        run.files = SampleData.write(folder.resolve("sample"));
        run.rulebook = folder.resolve("sample").resolve(SampleData.RULEBOOK);
        run.results = folder.resolve("results");
        run.source = "webshop";
        return run;
    }
}
