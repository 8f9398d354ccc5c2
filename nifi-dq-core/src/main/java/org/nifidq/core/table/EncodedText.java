package org.nifidq.core.table;

import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import org.nifidq.core.model.value.BadInputException;
import org.nifidq.core.model.value.Message;

/** Writes text in a stated encoding, and refuses a character that the encoding lacks. Its buffer takes no lock, unlike BufferedWriter's. */
final class EncodedText extends Writer {
    private static final int BUFFER_CHARS = 1 << 12;

    private final Writer out;
    private final Charset encoding;
    private final CharBuffer buffer = CharBuffer.allocate(BUFFER_CHARS);

    EncodedText(OutputStream bytes, Charset encoding) {
        this.out = new OutputStreamWriter(bytes, encoding.newEncoder());
        this.encoding = encoding;
    }

    @Override
    public void write(int character) throws IOException {
        room();
        buffer.put((char) character);
    }

    @Override
    public void write(String text, int offset, int length) throws IOException {
        for (int done = 0, part; done < length; done += part) {
            part = Math.min(length - done, room());
            buffer.put(text, offset + done, offset + done + part);
        }
    }

    @Override
    public void write(char[] text, int offset, int length) throws IOException {
        for (int done = 0, part; done < length; done += part) {
            part = Math.min(length - done, room());
            buffer.put(text, offset + done, part);
        }
    }

    @Override
    public void flush() throws IOException {
        encode();
        out.flush();
    }

    @Override
    public void close() throws IOException {
        try (out) {
            encode();
        } catch (CharacterCodingException e) {
            throw lacking();
        }
    }

    /** How many characters fit, which is at least one. */
    private int room() throws IOException {
        if (!buffer.hasRemaining()) {
            encode();
        }
        return buffer.remaining();
    }

    private void encode() throws IOException {
        try {
            out.write(buffer.array(), 0, buffer.position());
        } catch (CharacterCodingException e) {
            throw lacking();
        } finally {
            buffer.clear();
        }
    }

    private BadInputException lacking() {
        return new BadInputException(
                "A value has a character that {} lacks. Set a TableFileWriter's Encoding to one that has it, such as UTF-8.",
                Message.setting(encoding.name()));
    }
}
