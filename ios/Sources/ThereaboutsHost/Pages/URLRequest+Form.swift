import Foundation

#if canImport(FoundationNetworking)
import FoundationNetworking
#endif

extension URLRequest {
    /// The body of a POST, which WebKit may hand over as data or as a stream. Nil for any other request.
    func form() throws -> String? {
        guard httpMethod == "POST" else { return nil }
        return String(decoding: try httpBody ?? httpBodyStream?.readToEnd() ?? Data(), as: UTF8.self)
    }
}

extension InputStream {
    fileprivate func readToEnd() throws -> Data {
        open()
        defer { close() }
        var (data, buffer) = (Data(), [UInt8](repeating: 0, count: 4096))
        while true {
            let count = read(&buffer, maxLength: buffer.count)
            // Fail on a read error, since a truncated form could mean something other than the whole.
            guard count >= 0 else { throw streamError ?? URLError(.cannotDecodeRawData) }
            guard count > 0 else { return data }
            data += buffer.prefix(count)
        }
    }
}
