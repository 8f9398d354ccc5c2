package org.nifidq.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.nifidq.sandbox.nifi.FlowFile;
import org.nifidq.sandbox.nifi.RunningFlow;
import org.nifidq.sandbox.store.Store;
import org.nifidq.sandbox.templates.CustomerDimension;
import org.nifidq.sandbox.templates.GoldenCustomers;

class MatchAndSurviveIT {
    private static final String CUSTOMERS = "id,name,email,phone,street,city\n";
    private static final String SALES = "sale_id,source,customer_id,sold_on,amount\n";

    @RegisterExtension
    final Sandbox sandbox = new Sandbox();

    @Test
    void theTemplateBuildsAuditedGoldenRecordsFromThreeSources() {
        RunningFlow running = sandbox.start(sandbox.template(new GoldenCustomers(), """
                version: 1
                datasets:
                  customers:
                    key: [id]
                    source_column: source
                    standardize:
                      - {id: tidy-name, column: name, steps: [trim, collapse_spaces, proper_case]}
                      - {id: gender, column: gender, map: {crm: {M: Male, W: Female}, erp: {Man: Male, Woman: Female}, web: {m: Male, f: Female}}, otherwise: Unknown}
                    match: {}
                    survive:
                      - {name: address, columns: [street, city], rule: source_priority, sources: [erp, crm]}
                """));
        running.inbox().drop(FlowFile.of("customers.csv", """
                source,id,name,gender,email,street,city
                crm,1,ANN  WHITFIELD,W,ann@example.org,1 Elm Street,Leeds
                erp,1,Ann Whitfield,Woman,ann@example.org,1 Elm St,Leeds
                web,1,ann whitfeld,q,ann@example.org,Unknown,Leeds
                crm,2,Bob Okafor,M,bob@example.net,9 Oak Avenue,York
                web,2,Bob Okafor,m,bob@example.net,9 Oak Ave,York
                erp,2,Cyril Nakamura,Man,cyril@example.com,31 Mill Lane,Bath
                """));
        running.awaitIdle();

        List<Map<String, String>> members =
                sandbox.written("members/customers.csv").csv();
        assertThat(members)
                .map(member -> member.get("source") + member.get("id"))
                .containsExactly("crm1", "erp1", "web1", "crm2", "web2", "erp2");
        List<Map<String, String>> golden =
                sandbox.written("delivered/customers.csv").csv();
        assertThat(golden)
                .map(record -> record.get("dq_match_key"))
                .hasSameElementsAs(members.stream()
                        .map(member -> member.get("dq_match_key"))
                        .toList());
        assertThat(golden)
                .map(record -> Stream.of("name", "gender", "street", "dq_member_count")
                                .map(record::get)
                                .collect(Collectors.joining(", "))
                        + sandbox.store()
                                .lines(
                                        "SELECT source_system, error_count FROM dq_audit_dim WHERE audit_key = ?",
                                        Long.parseLong(record.get("dq_audit_key"))))
                .containsExactlyInAnyOrder(
                        "Ann Whitfield, Female, 1 Elm St, 3[integrated|1]",
                        "Bob Okafor, Male, 9 Oak Avenue, 2[integrated|0]",
                        "Cyril Nakamura, Male, 31 Mill Lane, 1[integrated|0]");
    }

    @Test
    void threeDaysLeaveTheRightHistoryAndEachSaleJoinsTheRowOfItsDay() {
        Store store = sandbox.use(Database.POSTGRESQL);
        store.execute(CustomerDimension.TABLES);
        RunningFlow running = sandbox.start(sandbox.template(new CustomerDimension(), """
                version: 1
                datasets:
                  customers:
                    key: [id]
                    match: {library: true, rules: [[email], [phone]]}
                    survive: [{columns: [street, city], rule: [most_recent, source_priority], sources: [crm]}]
                    dimension: {type_2: [street, city]}
                  sales:
                    key: [sale_id]
                """)
                .with(CustomerDimension.WAREHOUSE_URL, store.url())
                .with(CustomerDimension.WAREHOUSE_DRIVER, store.driverJar()));

        send(running, "customers_crm_2024-03-01.csv", CUSTOMERS + """
                1,Ann Whitfield,ann@example.org,555-0101,1 Elm Street,Leeds
                2,Bob Okafor,bob@example.net,,9 Oak Avenue,York
                3,R. Okafor,,555-7342,Unit 4 Dock Road,Hull
                4,Cyril Nakamura,cyril@example.com,555-9865,31 Mill Lane,Bath
                5,Cyril Nakamura,cyril@example.com,555-9865,2 Quarry Hill,Wells
                """);
        send(
                running,
                "sales_crm_2024-03-01.csv",
                SALES + "a,crm,1,2024-03-01,10\nb,crm,3,2024-03-01,20\nc,crm,5,2024-03-01,30\nd,crm,,2024-03-01,40\n");
        // Ann moves, and a web account shows that customers 2 and 3 are one.
        send(
                running,
                "customers_crm_2024-03-02.csv",
                CUSTOMERS + "1,Ann Whitfield,ann@example.org,555-0101,77 Harbour Road,Whitby\n");
        send(running, "customers_web_2024-03-02.csv", CUSTOMERS + "w,Robert Okafor,bob@example.net,555-7342,,\n");
        send(
                running,
                "sales_crm_2024-03-02.csv",
                SALES + "e,crm,1,2024-03-02,10\nf,crm,1,2024-03-01,10\ng,crm,3,2024-03-02,20\n");
        send(
                running,
                "decisions_office_2024-03-03.csv",
                "dq_decision,dq_decision_reason,dq_left_source,dq_left_key,dq_right_source,dq_right_key\ndifferent,father and son,crm,4,crm,5\n");
        send(
                running,
                "customers_crm_2024-03-03.csv",
                CUSTOMERS + "5,Cyril Nakamura,cyril@example.com,555-9865,8 Abbey Close,Frome\n");
        send(running, "sales_crm_2024-03-03.csv", SALES + "h,crm,4,2024-03-03,30\ni,crm,5,2024-03-03,30\n");

        assertThat(
                        store.lines(
                                "SELECT dq_match_key, city, dq_valid_from, dq_valid_to FROM customer_dim WHERE dq_valid_from < dq_valid_to ORDER BY 1, 3"))
                .containsExactly(
                        "1|Leeds|2024-03-01|2024-03-02",
                        "1|Whitby|2024-03-02|9999-12-31",
                        "2|Hull|2024-03-01|9999-12-31",
                        "4|Bath|2024-03-01|9999-12-31",
                        "5|Wells|2024-03-01|2024-03-03",
                        "5|Frome|2024-03-03|9999-12-31");
        assertThat(store.lines("SELECT dq_match_key, dq_merged_into FROM customer_dim WHERE dq_change = 'merged'"))
                .containsExactly("3|2");
        rekeySales(store);
        assertThat(store.lines("""
                SELECT f.sale_id, d.dq_match_key, COALESCE(d.city, d.name), CAST(a.member_score AS INTEGER) FROM sales_fact f
                JOIN customer_dim d USING (dq_surrogate_key) JOIN dq_audit_dim a ON a.audit_key = f.dq_audit_key
                WHERE d.dq_surrogate_key = -1 OR (f.sold_on >= d.dq_valid_from AND f.sold_on < d.dq_valid_to) ORDER BY 1"""))
                .containsExactly(
                        "a|1|Leeds|100",
                        "b|2|Hull|100",
                        "c|5|Wells|100",
                        "d|-1|Unknown|0",
                        "e|1|Whitby|100",
                        "f|1|Leeds|100",
                        "g|2|Hull|100",
                        "h|4|Bath|100",
                        "i|5|Frome|100");
    }

    private static void rekeySales(Store store) {
        for (Map<String, String> rekey : store.rows("SELECT revision, step FROM dq_rekeys ORDER BY revision, step")) {
            store.execute("""
                    UPDATE sales_fact f SET dq_surrogate_key = k.new_surrogate_key FROM dq_rekeys k
                    WHERE k.revision = ? AND k.step = ? AND f.dq_surrogate_key = k.old_surrogate_key AND f.sold_on >= k.from_date AND f.sold_on < k.to_date
                    AND (k.natural_key IS NULL OR (f.source = k.source_system AND f.customer_id = k.natural_key))""", Long.parseLong(rekey.get("revision")), Long.parseLong(rekey.get("step")));
        }
    }

    private static void send(RunningFlow running, String filename, String content) {
        running.inbox().drop(FlowFile.of(filename, content));
        running.awaitIdle(Duration.ofSeconds(25));
    }
}
