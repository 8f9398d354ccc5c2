package org.nifidq.processors.reasonability;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.nifi.controller.AbstractControllerService;
import org.apache.nifi.dbcp.DBCPService;

/** Lends connections again, as NiFi's pool does. Opening one for each read would take most of a test's time. */
final class KeepingPool extends AbstractControllerService implements DBCPService {
    private final DBCPService source;
    private final Deque<Connection> idle = new ArrayDeque<>();

    KeepingPool(DBCPService source) {
        this.source = source;
    }

    @Override
    public Connection getConnection() {
        Connection connection = idle.isEmpty() ? source.getConnection() : idle.pop();
        AtomicBoolean returned = new AtomicBoolean();
        return (Connection) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {Connection.class}, (proxy, method, arguments) -> {
                    if (method.getName().equals("close")) {
                        if (!returned.getAndSet(true)) {
                            idle.push(connection);
                        }
                        return null;
                    }
                    try {
                        return method.invoke(connection, arguments);
                    } catch (InvocationTargetException e) {
                        throw e.getCause();
                    }
                });
    }

    void close() throws SQLException {
        for (Connection connection : idle) {
            connection.close();
        }
    }
}
