import ThereaboutsHost
import XCTest

@MainActor
final class AppLockTests: XCTestCase, Sendable {
    /// A screen with a lock, whose prompt waits for the test to answer it.
    @MainActor private final class Screen {
        var curtain: AppLock.Curtain?
        var prompt: CheckedContinuation<Bool, Never>?
        private let host: AgentHost
        lazy var lock = AppLock(
            host: host,
            authenticate: { await withCheckedContinuation { self.prompt = $0 } },
            draw: { self.curtain = $0 }
        )

        init(of phone: Phone, locks: Bool) async throws {
            host = phone.host
            try await phone.set { $0.lockApp = locks }
        }

        func answer(_ isOwner: Bool, to asking: Task<Void, Never>?) async throws {
            try await eventually { prompt != nil }
            prompt?.resume(returning: isOwner)
            prompt = nil
            await asking?.value
        }
    }

    private let backup = "passphrase=correct+horse+battery&again=correct+horse+battery"
    private let refused = "lock was not passed"

    func testABackupNeedsTheCredentialThoughTheAppIsNotLocked() async throws {
        let phone = World(for: self).newPhone()
        let (screen, web) = (try await Screen(of: phone, locks: false), WebView(on: phone))
        web.lock = screen.lock
        await screen.lock.becameActive()?.value

        let first = Task { try await web.load("backup", form: backup).text }
        try await screen.answer(false, to: nil)
        expect(try await first.value.contains(refused), is: true)

        let second = Task { try await web.load("backup", form: backup).text }
        try await screen.answer(true, to: nil)
        expect(try await second.value, is: #"{"go":"working"}"#)
        try await eventually { try await web.load("working", form: "do=save").text.contains("stay") }
    }

    func testThePagesPromptDoesNotLockTheAppWhateverItsAnswer() async throws {
        let screen = try await Screen(of: World(for: self).newPhone(), locks: true)
        try await screen.answer(true, to: screen.lock.becameActive())
        for isOwner in [false, true] {
            let confirming = Task { await screen.lock.confirmOwner() }
            try await eventually { screen.prompt != nil }
            screen.lock.resignedActive()
            try await screen.answer(isOwner, to: nil)
            XCTAssertNil(screen.lock.becameActive())
            expect(await confirming.value, is: isOwner)
            XCTAssertEqual(screen.curtain, .open)
        }
    }

    func testTheOwnerIsNotConfirmedBehindTheCurtainDuringAnotherPromptOrAfterLeaving() async throws {
        let screen = try await Screen(of: World(for: self).newPhone(), locks: false)
        expect(await screen.lock.confirmOwner(), is: false)
        await screen.lock.becameActive()?.value

        let confirming = Task { await screen.lock.confirmOwner() }
        try await eventually { screen.prompt != nil }
        expect(await screen.lock.confirmOwner(), is: false)
        screen.lock.resignedActive()
        screen.lock.enteredBackground()
        try await screen.answer(true, to: nil)
        expect(await confirming.value, is: false)
    }

    func testPagesThatNothingShowsRefuseABackup() async throws {
        let web = WebView(on: World(for: self).newPhone())
        try await web.load("settings")
        web.pages.delegate = nil
        expect(try await web.load("backup", form: backup).text.contains(refused), is: true)
    }

    func testWithoutALockTheAppSwitcherStillShowsABlank() async throws {
        let screen = try await Screen(of: World(for: self).newPhone(), locks: false)
        await screen.lock.becameActive()?.value
        XCTAssertEqual(screen.curtain, .open)
        screen.lock.resignedActive()
        XCTAssertEqual(screen.curtain, .blank)
    }

    func testARefusalShowsTheButtonAndNoSecondPrompt() async throws {
        let screen = try await Screen(of: World(for: self).newPhone(), locks: true)
        let asking = screen.lock.becameActive()
        XCTAssertEqual(screen.curtain, .blank)
        screen.lock.resignedActive()
        try await screen.answer(false, to: asking)
        XCTAssertNil(screen.lock.becameActive())
        XCTAssertEqual(screen.curtain, .locked)

        try await screen.answer(true, to: screen.lock.unlock())
        XCTAssertEqual(screen.curtain, .open)
    }

    func testOnlyLeavingTheAppLocksItAgain() async throws {
        let screen = try await Screen(of: World(for: self).newPhone(), locks: true)
        try await screen.answer(true, to: screen.lock.becameActive())
        screen.lock.resignedActive()
        XCTAssertNil(screen.lock.becameActive())
        XCTAssertEqual(screen.curtain, .open)

        screen.lock.resignedActive()
        screen.lock.enteredBackground()
        try await screen.answer(false, to: screen.lock.becameActive())
        XCTAssertEqual(screen.curtain, .locked)
    }

    func testAPromptThatSucceedsAfterTheOwnerHasLeftOpensNothing() async throws {
        let screen = try await Screen(of: World(for: self).newPhone(), locks: true)
        let asking = screen.lock.becameActive()
        screen.lock.resignedActive()
        screen.lock.enteredBackground()
        try await screen.answer(true, to: asking)

        try await screen.answer(false, to: screen.lock.becameActive())
        XCTAssertEqual(screen.curtain, .locked)
    }
}
