import XCTest

/// Takes a new install through its first run, as an owner who allows everything.
///
/// It needs a simulator in English that has never had the app. `scripts/release/ios-first-run` makes one.
final class FirstRunTests: XCTestCase {
    override func setUp() {
        continueAfterFailure = false
    }

    @MainActor
    func testANewOwnerReachesTodayAndFindsItAgainAfterARestart() {
        let app = XCUIApplication()
        let page = app.webViews
        // The prompts for permissions belong to the system, and not to the app.
        let prompt = XCUIApplication(bundleIdentifier: "com.apple.springboard").alerts
        app.launch()

        tap(page.links["Get started"])

        tap(page.buttons["Continue"])
        tap(prompt.buttons["Allow While Using App"])
        tap(prompt.buttons["Change to Always Allow"])

        // The next page's button has the same label, so its heading tells the two pages apart.
        waitFor(page.staticTexts["Notifications"])
        tap(page.buttons["Continue"])
        tap(prompt.buttons["Allow"])

        tap(page.buttons["Answer at once"])
        tap(page.descendants(matching: .any)["Advanced"].firstMatch)
        // No relay is chosen in advance. With this choice the app calls no server.
        tap(page.descendants(matching: .any).matching(NSPredicate(format: "label BEGINSWITH %@", "No relay")).element)
        tap(page.buttons["Finish"])
        waitFor(page.staticTexts["Today"])

        // Today comes back only if the Keychain has kept the key and the database opens with it.
        app.terminate()
        app.launch()
        waitFor(page.staticTexts["Today"])
        XCTAssertEqual(app.state, .runningForeground)
    }

    @MainActor
    private func tap(_ element: XCUIElement, line: UInt = #line) {
        waitFor(element, line: line)
        element.firstMatch.tap()
    }

    @MainActor
    private func waitFor(_ element: XCUIElement, line: UInt = #line) {
        // A simulator that has just booted on a shared machine is very slow.
        let hasAppeared = element.firstMatch.waitForExistence(timeout: 90)
        XCTAssertTrue(hasAppeared, "\(element) did not appear.", line: line)
    }
}
