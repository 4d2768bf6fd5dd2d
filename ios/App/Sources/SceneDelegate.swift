import LocalAuthentication
import ThereaboutsHost
import UIKit

/// The app's one scene: the pages, and the curtain in front of them.
final class SceneDelegate: UIResponder, UIWindowSceneDelegate {
    var window: UIWindow?
    private var lock: AppLock?

    func scene(_ scene: UIScene, willConnectTo session: UISceneSession, options: UIScene.ConnectionOptions) {
        guard let scene = scene as? UIWindowScene else { return }
        let window = UIWindow(windowScene: scene)
        window.rootViewController = Running.screen
        window.makeKeyAndVisible()
        self.window = window

        let curtain = CurtainWindow(scene: scene, hiding: window) { [weak self] in self?.lock?.unlock() }
        lock = AppLock(host: Running.host, authenticate: { await Self.authenticate() }, draw: { curtain.draw($0) })
        Running.screen.lock = lock
        self.scene(scene, openURLContexts: options.urlContexts)
    }

    func scene(_ scene: UIScene, openURLContexts contexts: Set<UIOpenURLContext>) {
        guard let link = contexts.first?.url else { return }
        Task { await Running.screen.pages.open(link: link) }
    }

    /// iOS also calls this after each permission prompt, which is how the pages learn the outcome.
    func sceneDidBecomeActive(_ scene: UIScene) {
        lock?.becameActive()
        Task { await Running.screen.pages.refresh() }
    }

    func sceneWillResignActive(_ scene: UIScene) {
        lock?.resignedActive()
    }

    func sceneDidEnterBackground(_ scene: UIScene) {
        lock?.enteredBackground()
    }

    private static func authenticate() async -> Bool {
        let reason = await Running.host.agent.text("host-unlock-prompt")
        do {
            return try await LAContext().evaluatePolicy(.deviceOwnerAuthentication, localizedReason: reason)
        } catch {
            // A phone without a passcode is let in, or the owner would be locked out. Removing the passcode requires
            // it.
            return (error as? LAError)?.code == .passcodeNotSet
        }
    }
}
