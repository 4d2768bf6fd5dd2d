import Foundation
import ThereaboutsCore
import ThereaboutsHost
import XCTest

/// Backups through the system's picker, and the phone that is restored from one.
@MainActor
final class BackupTests: XCTestCase, Sendable {
    private let passphrase = "correct+horse+battery"

    /// Makes a backup, and gives the file that the picker is opened for.
    private func offerBackup(in web: WebView) async throws -> URL {
        try await web.load("backup", form: "passphrase=\(passphrase)&again=\(passphrase)")
        try await eventually { try await web.load("working", form: "do=save").text.contains("stay") }
        try await eventually { !web.asked.isEmpty }
        guard case .save(let file) = web.asked.last else { throw NeverHappened() }
        return file
    }

    func testABackupCountsOnlyOnceThePickerHasSavedIt() async throws {
        let ben = try await World(for: self).phoneAtRest()
        let web = WebView(on: ben)
        let file = try await offerBackup(in: web)

        await web.pages.pickerClosed(with: nil)
        expect(try await ben.status().lastBackup, is: nil)

        try await web.load("working", form: "do=save")
        try await eventually { web.asked.count == 2 }
        await web.pages.pickerClosed(with: file)
        expect(try await ben.status().lastBackup == nil, is: false)
    }

    func testACancelledPickerLeavesThePageAsItIs() async throws {
        let web = WebView(on: World(for: self).newPhone())
        try await web.load("pick", form: "for=history")
        try await eventually { web.asked == [.pick(.history)] }

        await web.pages.pickerClosed(with: nil)

        XCTAssertEqual(web.path, "/")
    }

    /// Restores `backup` on a new install.
    private func restore(_ backup: URL, in world: World) async throws -> Phone {
        let new = world.newPhone("Ben's new phone")
        try await new.launch()
        let web = WebView(on: new)
        await web.pages.open(file: backup, for: .backup)
        try await web.load("restore", form: "passphrase=\(passphrase)&confirmed=yes")
        try await eventually { try await new.status().restored }
        return new
    }

    func testARestoredPhoneIsAnnouncedToTheOldOneAndAnswersOnlyWithNewKeysOnceResumed() async throws {
        let world = World(for: self)
        let (ana, old) = try await world.pairedPhones()
        try await old.share(with: ana)
        let copy = world.folder.appendingPathComponent("saved.backup")
        try FileManager.default.copyItem(at: try await offerBackup(in: WebView(on: old)), to: copy)
        try await ana.ask(old)

        let new = try await restore(copy, in: world)
        try await world.pass(20 * minute)
        for phone in [new, ana, new, ana] { try await phone.wake() }
        let shown = try await ana.contact(old).newKeys?.code
        let code = try XCTUnwrap(shown)
        try await new.call { try $0.contacts().confirm(name: "Ana", code: code, now: $1) }
        try await ana.call { try $0.contacts().confirm(name: "Ben", code: code, now: $1) }
        for phone in [ana, new, ana, old] { try await phone.wake() }
        let warning = old.notifications.shown.last { $0.title == "Ana now has another phone as yours" }
        XCTAssertEqual(warning?.urgency, .alarm)

        try await ana.ask(old)
        try await new.wake()
        expect(try await new.requests().map(\.decision.reason), is: [.paused])
        expect(try await ana.answer(from: old), is: nil)

        try await new.change(.resume)
        try await ana.ask(old)
        try await new.wake()
        expect(try await ana.answer(from: old)?.point, is: .home)
    }
}
