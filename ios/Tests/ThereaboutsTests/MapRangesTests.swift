import Foundation
import ThereaboutsCore
import XCTest

@testable import ThereaboutsHost

@MainActor
final class MapRangesTests: XCTestCase, Sendable {
    /// Fetches four bytes from a server that says `reply`, and gives what was asked and what came.
    private func fetch(from reply: String) async throws -> (request: String, reply: MapReply?) {
        let server = try LoopbackSocket()
        let range = MapRange(url: "http://127.0.0.1:\(server.port)/planet.pmtiles", first: 10, last: 13)
        async let request = blocking(qos: .userInitiated) { try server.answer(with: reply) }
        async let fetched = blocking(qos: .userInitiated) { MapRanges().fetch(range: range) }
        return try await (request, fetched)
    }

    func testARangeComesWithItsPlaceAndTheFilesVersion() async throws {
        let head = "HTTP/1.1 206 Partial\r\nContent-Range: bytes 10-13/99\r\nETag: \"a\"\r\nContent-Length: 4\r\n\r\n"
        let (request, reply) = try await fetch(from: head + "tile")

        XCTAssertTrue(request.contains("Range: bytes=10-13"))
        let body = Data("tile".utf8)
        XCTAssertEqual(reply, MapReply(status: 206, contentRange: "bytes 10-13/99", version: "\"a\"", body: body))
    }

    func testTheBodyOfAServerThatIgnoresTheRangeIsNotRead() async throws {
        let (_, reply) = try await fetch(from: "HTTP/1.1 200 OK\r\nContent-Length: 6\r\n\r\nplanet")

        XCTAssertEqual(reply?.status, 200)
        XCTAssertEqual(reply?.body, Data())
    }

    func testARangeThatIsCutShortIsNoReply() async throws {
        let (_, reply) = try await fetch(from: "HTTP/1.1 206 Partial\r\nContent-Length: 4\r\n\r\nti")

        XCTAssertNil(reply)
    }

    func testThePagesOfferToDownloadStreets() async throws {
        let webView = WebView(on: World(for: self).newPhone())
        let page = try await webView.load("maps").text
        let towns = try await webView.load("map-towns", form: "town=utrech").text

        XCTAssertTrue(page.contains("map-towns"))
        XCTAssertTrue(towns.contains("Utrecht"))
    }
}
