package org.nifidq.sandbox.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.nifidq.sandbox.Sandbox;
import org.nifidq.sandbox.store.Store;

class DemoIT {
    @RegisterExtension
    final Sandbox sandbox = new Sandbox();

    @Test
    void theDemoLoadsTheWarehouseAndItsReportShowsEachPlantedFault() throws IOException {
        DemoCommand demo = new DemoCommand();
        demo.folder = sandbox.folder();
        StringWriter printed = new StringWriter();

        Path report = demo.run(sandbox.nifi(), new PrintWriter(printed));

        assertThat(printed.toString().strip()).endsWith("The report is at " + report);
        assertThat(sandbox.store()
                        .lines("SELECT batch_id, status FROM dq_batch_dim WHERE status <> 'delivered' ORDER BY 1"))
                .containsExactly(
                        "crm_2025-03-14.csv|failed", "erp_2025-03-14.csv|halted", "shop_2025-03-12.csv|released");
        Store warehouse = Store.embedded(sandbox.folder().resolve("warehouse.db"));
        assertThat(warehouse.number("SELECT COUNT(*) FROM customer_dim WHERE dq_current = '1'"))
                .isEqualTo(sandbox.store().number("SELECT COUNT(DISTINCT match_key) FROM dq_source_keys"));
        assertThat(sandbox.store().lines("SELECT audit_key FROM dq_audit_dim"))
                .containsAll(warehouse.lines("SELECT DISTINCT dq_audit_key FROM customer_dim"));
        assertThat(Files.readString(report))
                .contains(
                        "name-present",
                        "id-once",
                        "email-valid",
                        "phone-present",
                        "adult",
                        "Atlantis",
                        "semicolons",
                        "erp_2025-03-14.csv")
                .doesNotContain(" example.com");
    }
}
