package dev.podplan.serve.internal;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.Map;

/** Speaks HTTP to a test's own server over a plain socket, since Java's clients let no test choose the Host. */
public record Client(int port, String token, Map<String, String> changes) {
    public record Reply(int status, String headers, String body) {}

    public Client(String address) {
        this(URI.create(address).getPort(), address.substring(address.indexOf('=') + 1), Map.of());
    }

    /** An empty value leaves the header out. */
    public Client with(String header, String value) {
        Map<String, String> more = new LinkedHashMap<>(changes);
        more.put(header, value);
        return new Client(port, token, more);
    }

    public Reply api(String command, String scenario) {
        return send("POST", "/api/v1/" + command, scenario);
    }

    /** As a button of the page does. */
    public Reply act(String action, String value) {
        return send("POST", "/page/" + action, "value=" + URLEncoder.encode(value, StandardCharsets.UTF_8));
    }

    public Reply set(String field, String value) {
        return send(
                "POST", "/page/set", "field=" + field + "&value=" + URLEncoder.encode(value, StandardCharsets.UTF_8));
    }

    public Reply drop(String name, String content) {
        return with("Content-Type", "multipart/form-data; boundary=cut")
                .send(
                        "POST",
                        "/page/drop",
                        "--cut\r\nContent-Disposition: form-data; name=\"files\"; filename=\"" + name + "\"\r\n\r\n"
                                + content + "\r\n--cut--\r\n");
    }

    /** The page's regions, once its work is done. */
    public String settled() {
        String regions;
        do {
            regions = send("GET", "/page/progress", "").body();
        } while (regions.contains("data-status=\"working\""));
        return regions;
    }

    public Reply send(String method, String path, String body) {
        byte[] bytes = body.getBytes(StandardCharsets.UTF_8);
        Map<String, String> headers = new LinkedHashMap<>(Map.of(
                "Host",
                "127.0.0.1:" + port,
                "Authorization",
                "Bearer " + token,
                "Connection",
                "close",
                "Content-Type",
                "application/x-www-form-urlencoded",
                "Content-Length",
                Integer.toString(bytes.length)));
        headers.putAll(changes);
        headers.values().removeIf(String::isEmpty);
        StringBuilder head = new StringBuilder(method + " " + path + " HTTP/1.1\r\n");
        headers.forEach((name, value) -> head.append(name + ": " + value + "\r\n"));
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            socket.setSoTimeout(120_000);
            OutputStream out = new BufferedOutputStream(socket.getOutputStream());
            out.write((head + "\r\n").getBytes(StandardCharsets.UTF_8));
            out.write(bytes);
            out.flush();
            String[] reply =
                    new String(socket.getInputStream().readAllBytes(), StandardCharsets.UTF_8).split("\r\n\r\n", 2);
            return new Reply(Integer.parseInt(reply[0].substring(9, 12)), reply[0], reply[1]);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
