import FoundationNetworking
import ThereaboutsCore
import XCTest

@testable import ThereaboutsHost

@MainActor
final class PagesTests: XCTestCase, Sendable {
    func testTheStartIsAPageThatMayLoadNothingFromElsewhere() async throws {
        let web = WebView(on: World(for: self).newPhone())
        let (head, text) = try await web.load("./")

        XCTAssertEqual(head.statusCode, 200)
        XCTAssertEqual(head.mimeType, "text/html")
        XCTAssertEqual(head.value(forHTTPHeaderField: "Content-Security-Policy")?.hasPrefix("default-src 'none'"), true)
        XCTAssertTrue(text.contains("</html>"))
    }

    func testOnlyThePagesOwnOriginHasAPathAndItStaysEncoded() async {
        let path = { PageAddress.path(of: URL(string: $0)) }
        XCTAssertEqual(path("thereabouts-pages://app"), "/")
        XCTAssertEqual(path("thereabouts-pages://app/place?name=A%26B%2B#top"), "/place?name=A%26B%2B")
        let others = ["https://app/", "thereabouts://app/", "thereabouts-pages://other/", "thereabouts-pages://app:1/"]
        XCTAssertEqual(others.compactMap(path), [])
    }

    func testAFormReachesTheAgentWithItsTextIntact() async throws {
        let ben = World(for: self).newPhone()
        try await WebView(on: ben).load("invite", form: "name=Zo%C3%AB+%26+Co")

        expect(try await ben.call { try $0.contacts().list(now: $1).map(\.name) }, is: ["Zoë & Co"])
    }

    func testAFormThatComesAsAStreamIsReadWhole() async throws {
        let web = WebView(on: World(for: self).newPhone())
        let text = String(repeating: "long", count: 3000)
        var request = URLRequest(url: try XCTUnwrap(web.shown).appendingPathComponent("share-text"))
        request.httpMethod = "POST"
        request.httpBodyStream = InputStream(data: Data("text=\(text)".utf8))
        _ = try await web.pages.respond(to: request)

        try await eventually { !web.asked.isEmpty }
        XCTAssertEqual(web.asked, [.share(text)])
    }

    func testWhatOnlyTheSystemCanDoIsHandedOver() async throws {
        let web = WebView(on: World(for: self).newPhone())
        for what in ["location", "notices", "background"] {
            try await web.load("permit", form: "what=\(what)")
        }
        try await web.load("share-text", form: "text=hello")
        try await web.load("pick", form: "for=backup")
        try await web.load("open-map", form: "lat=52.52&lon=13.405&confirmed=yes")

        try await eventually { web.asked.count == 6 }
        XCTAssertEqual(web.asked, [.location, .notifications, .settings, .share("hello"), .pick(.backup), .map(.home)])
    }

    func testATextMessageOpensFilledInOrElseGoesToTheShareSheet() async {
        let web = WebView(on: World(for: self).newPhone())
        let action = HostAction.writeTextMessage(numbers: ["+15550100", "5550101"], text: "Help")
        web.pages.perform(action)
        web.canWriteTextMessage = false
        web.pages.perform(action)

        XCTAssertEqual(web.asked, [.textMessage("Help", to: ["+15550100", "5550101"]), .share("Help")])
    }

    func testTheDiallerOpensOnlyWithANumber() async {
        let web = WebView(on: World(for: self).newPhone())
        web.pages.perform(.openDialler(number: nil))
        web.pages.perform(.openDialler(number: "+15550100"))

        XCTAssertEqual(web.asked, [.dial("tel:+15550100")])
    }

    func testThePagesFollowThePhonesPermissions() async throws {
        let ben = World(for: self).newPhone()
        let web = WebView(on: ben)
        let before = try await web.load("permissions").text
        web.location = .denied
        await web.pages.refresh()

        expect(try await web.load("permissions").text == before, is: false)
    }

    func testAnInvitationFollowsTheFirstRunAndIsNotAccepted() async throws {
        let world = World(for: self)
        let link = try await world.newPhone("Ana").call { try $0.contacts().invite(name: "Ben", now: $1) }
        let ben = world.newPhone()
        let web = WebView(on: ben)
        await web.pages.open(link: try XCTUnwrap(URL(string: link)))

        expect(try await web.load(try XCTUnwrap(web.path)).text.contains("Get started"), is: true)
        expect(try await web.load("welcome-permissions?step=2&join=yes", form: "").text, is: #"{"go":"join"}"#)
        expect(try await web.load("join").text.contains(link), is: true)
        expect(try await ben.call { try $0.contacts().list(now: $1) }, is: [])
    }

    func testEveryKindOfNoticeOpensAPage() async throws {
        let ben = World(for: self).newPhone()
        try await ben.change(.setContact(name: "Zoë #1?", groups: []))
        let web = WebView(on: ben)
        let directory = try await ben.call { agent, _ in try agent.rules().directory() }
        let zoe = try XCTUnwrap(directory.people["Zoë #1?"])
        let kinds: [NoticeKind] = [
            .refused(contact: zoe), .answer(contact: zoe), .compare(contact: zoe), .newRelay(contact: zoe),
            .crossing(contact: zoe), .theirTrip(contact: zoe), .theirCall(contact: zoe), .proposal(contact: zoe),
            .introduction(contact: zoe), .questions, .suggestion, .stalled, .hideHere, .ownTrip, .ownCall,
        ]
        for kind in kinds {
            web.pages.open(notice: kind)
            XCTAssertEqual(web.path, pageForNotice(kind: kind))
            expect(try await web.load(try XCTUnwrap(web.path)).head.statusCode, is: 200)
        }
    }

    func testAPickedFileIsImportedAndItsCopyRemoved() async throws {
        let world = World(for: self)
        let ben = world.newPhone()
        let (web, file) = (WebView(on: ben), world.folder.appendingPathComponent("my walk.csv"))
        try await web.load("./")
        try Data("time,lat,lon\n2026-03-01T10:00:00Z,52.52,13.405\n".utf8).write(to: file)
        await web.pages.open(file: file, for: .history)

        try await eventually { try await ben.status().history != nil }
        XCTAssertFalse(FileManager.default.fileExists(atPath: file.path))
    }

    func testAfterALostKeyTheOwnerCanSetTheDataAsideAndLoggingGoesOn() async throws {
        let ben = try await World(for: self).phoneAtRest()
        ben.vault.key.update { $0 = nil }
        try await ben.launch()
        let web = WebView(on: ben)
        expect(try await web.load("./").head.statusCode, is: 200)
        XCTAssertNil(ben.vault.key.value)

        try await web.load("rescue", form: "set-aside=yes&confirmed=yes")
        try await eventually { web.path == "/restore" }
        try await ben.suspension()
        XCTAssertNotNil(ben.vault.key.value)
        expect(try await ben.status().logging, is: .fine)
    }

    func testAKeychainThatFailsIsNoReasonToSetTheDataAside() async throws {
        let ben = try await World(for: self).phoneAtRest()
        ben.vault.failure.update { $0 = .failed(status: -25291) }
        try await ben.launch()
        try await WebView(on: ben).load("rescue", form: "set-aside=yes&confirmed=yes")

        XCTAssertTrue(hasDatabase(folder: ben.folder.path))
    }
}
